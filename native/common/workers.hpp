// Numbered tasks on several threads, under one budget.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "common/budget.hpp"

namespace rizume {

#ifdef __EMSCRIPTEN__

// A browser's worker has no threads, so the tasks run in turn and watch the budget themselves.
struct TaskStop {
    Budget& budget;
    bool is_set() const { return budget.spent(10); }
};

template <class Work>
bool run_tasks(size_t count, int, Budget& budget, Work&& work) {
    for (size_t task = 0; task < count && !budget.spent(100); ++task) work(task, TaskStop{budget});
    return !budget.spent();
}

#else

using TaskStop = StopFlag;

// Calls work(task, stop) for tasks 0 to count - 1, which start in order. The calling thread only watches the
// budget, and sets `stop` when it is spent; then the result is false. `work` must not throw.
template <class Work>
bool run_tasks(size_t count, int threads, Budget& budget, Work&& work) {
    StopFlag stop;
    std::atomic<size_t> next{0};
    std::mutex mutex;
    std::condition_variable finished;
    int running = threads;
    std::vector<std::thread> workers;
    const auto serve = [&] {
        for (size_t task; !stop.is_set() && (task = next++) < count;) work(task, stop);
        const std::lock_guard lock(mutex);
        if (--running == 0) finished.notify_one();
    };
    for (int started = 0; started < threads; ++started) {
        try {
            workers.emplace_back(serve);
        } catch (const std::system_error&) {
            if (workers.empty()) throw;
            const std::lock_guard lock(mutex);
            --running;
        }
    }
    for (bool done = false; !done;) {
        if (budget.spent(1000)) stop.set();
        std::unique_lock lock(mutex);
        done = finished.wait_for(lock, std::chrono::milliseconds(5), [&] { return running == 0; });
    }
    for (std::thread& worker : workers) worker.join();
    return !stop.is_set();
}

#endif

}  // namespace rizume
