"""Where things are kept: the data folder, the database and uploaded files, and for how long."""
