"""A paper score sheet: typed as a list of scores, or kept in a spreadsheet's columns."""
