"""Runs each script that the standard input lists, as a program and then through run(), and prints what happened."""

import contextlib
import io
import json
import sys

import numpy as np


def flat(value):
    return [str(np.shape(value))] + [repr(float(element)) for element in np.ravel(value)]


def outcome(job):
    scope, printed, status = {"__name__": "__main__"}, io.StringIO(), 0
    try:
        with contextlib.redirect_stdout(printed):
            exec(job["script"], scope)
    except SystemExit as end:
        status = end.code
    inputs = {name: np.array(value, dtype=float) for name, value in job.get("inputs", scope["INPUTS"]).items()}
    output, gradients = scope["run"](inputs)
    return {"status": status, "printed": printed.getvalue(), "output": flat(output), "gradients": {name: flat(gradient) for name, gradient in gradients.items()}}


json.dump([outcome(job) for job in json.loads(sys.stdin.buffer.read())], sys.stdout)
