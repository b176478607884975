"""What the authors of the course use: refreshing lessons, screenshots and benchmarks."""
