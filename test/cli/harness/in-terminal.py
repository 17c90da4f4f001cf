"""Runs a program in a terminal of 100 columns, which Node cannot make by itself."""
import os, pty, sys

stty = ['sh', '-c', 'stty cols 100 rows 40; exec "$@"', 'sh']
sys.exit(os.waitstatus_to_exitcode(pty.spawn(stty + sys.argv[1:])))
