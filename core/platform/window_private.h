/* What window.c and window_events.c share. */
#pragma once

#include "base/array.h"
#include "platform/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct Window {
    GLFWwindow *handle;
    GLFWcursor *cursor;
    bool is_scaled;
    struct {
        int x, y, width, height;
    } before_full_screen;
    Array(Event) events;
    size_t events_taken;
};

/* How many of GLFW's window coordinates make one unit. */
double window_unit(const Window *window);

/* Starts queueing events. */
void window_listen(Window *window);
