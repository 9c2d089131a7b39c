// Lasts long enough for steps::Progress to show itself.
#include <chrono>
#include <thread>

#include <steps/progress.hpp>

int main() {
    const steps::Progress progress{"Waiting"};
    std::this_thread::sleep_for(std::chrono::seconds{3});
}
