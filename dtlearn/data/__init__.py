"""Tables: the bundled ones, a file of your own, and their encoding for the trees."""
