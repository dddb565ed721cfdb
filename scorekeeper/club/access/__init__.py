"""Who is let in: links, devices and the key that signs their cookies."""
