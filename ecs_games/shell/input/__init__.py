"""What keys, pads, the mouse and fingers mean, and the commands that they become."""
