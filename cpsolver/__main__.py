from cpsolver.cli.main import main

main()
