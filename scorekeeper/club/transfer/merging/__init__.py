"""Makes two copies of a club one."""
