"""Results for people: text, pictures, pages and plots."""
