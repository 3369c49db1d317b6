"""What each of the three subcommands does with the file, once it is open."""
