"""What the application does, knowing nothing of HTTP. `assembly.Services` holds one of each."""
