"""Pictures of boards, still or moving; plots; and tables for papers and notebooks."""
