"""What is built on the engine and the referee."""
