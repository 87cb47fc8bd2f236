"""Finding the sequences that a person memorises."""
