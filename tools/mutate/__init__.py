"""Changes solutions and kernels in small ways, to find the mistakes that no check notices."""
