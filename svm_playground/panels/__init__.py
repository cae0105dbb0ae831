"""The sidebar, the model's controls and what stands below the board, as blocks."""
