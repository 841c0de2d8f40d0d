"""Put Python, the engine and some games into one HTML file."""
