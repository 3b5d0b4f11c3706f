"""A dependency parser. It is slow beside the other finders, and is loaded only when asked for."""
