"""What is shown beside and over the board: gauges, bars, banners and dialogue."""
