from meldhall_api.cli import main

main(prog_name="meldhall")
