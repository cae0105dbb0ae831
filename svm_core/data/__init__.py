"""Internal: generators, real samples and the file reader."""
