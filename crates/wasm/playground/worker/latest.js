// Keeps work from piling up behind a worker.

/**
 * Wraps a job so that only one runs at a time. Any number of requests during a run make one more.
 * @param {() => Promise<void>} job
 * @returns {() => Promise<void>}
 */
export function latest(job) {
  let [isRunning, isWanted] = [false, false];
  return async function request() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await job();
    } finally {
      isRunning = false;
      if (isWanted) request();
    }
  };
}
