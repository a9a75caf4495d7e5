"""Runs a program in an interpreter of its own, where a hang or a crash fails just one test."""
import os
import subprocess
import sys
import textwrap

HUNG_AFTER_SECONDS = 60


def output_of(program, **environment):
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(program)],
                          capture_output=True, text=True, timeout=HUNG_AFTER_SECONDS,
                          env={**os.environ, **environment})
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
