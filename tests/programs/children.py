"""Child processes that cannot hang a test or outlive it.

Each starts in a process group of its own, with default signal handling. `deadline` bounds every
wait within it, and ends whatever is still running when it is left."""
import contextlib
import os
import signal
import subprocess

DEADLINE = 600  # seconds for one test; under the sanitizers the slowest takes about one minute
running = []


def leave(number, frame):
    raise KeyboardInterrupt


# A shell starts a background job with SIGINT and SIGQUIT ignored, nohup ignores SIGHUP, and a child
# would inherit that. A signal that is caught here goes back to its default in the child.
for stop in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(stop, leave)
signal.pthread_sigmask(signal.SIG_SETMASK, [])


def spawn(words, **how):
    process = subprocess.Popen(words, start_new_session=True, **how)
    running.append(process)
    return process


def run(words, input=None, check=False, **how):
    """subprocess.run with its output captured, for a child that `spawn` starts."""
    if "stdin" not in how:
        how["stdin"] = subprocess.DEVNULL if input is None else subprocess.PIPE
    process = spawn(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **how)
    output, notes = process.communicate(input, timeout=DEADLINE)
    running.remove(process)
    done = subprocess.CompletedProcess(words, process.returncode, output, notes)
    if check:
        done.check_returncode()
    return done


def kill_children():
    for process in list(running):
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def deadline(seconds=DEADLINE):
    def time_is_up(number, frame):
        kill_children()  # which frees any other thread that waits for one
        raise TimeoutError(f"still running after {seconds} s")

    before = signal.signal(signal.SIGALRM, time_is_up), signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *before[1])
        signal.signal(signal.SIGALRM, before[0])
        kill_children()
        while running:
            running.pop().wait(DEADLINE)
