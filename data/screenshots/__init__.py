"""The weights of the network that reads screenshots, and the code that makes them."""
