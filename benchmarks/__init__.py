"""Speed, each figure beside a yardstick measured in the same run. Run them with `make bench`."""
