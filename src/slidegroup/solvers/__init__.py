"""One file a method, one result type, and the choice between the methods."""
