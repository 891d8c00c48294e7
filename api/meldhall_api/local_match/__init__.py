"""Running `meldhall match`: its contenders, and the processes that play. It needs no database."""
