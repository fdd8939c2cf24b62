from rizume.cli import main

main()
