from barpoint.cli import main

main()
