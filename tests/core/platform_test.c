#include "platform/interrupt.h"
#include "platform/offscreen.h"

#include <epoxy/gl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static void count_call(void *calls)
{
    ++*(volatile int *)calls;
}

static void each_interrupt_is_reported_once_the_last_is_cleared(void **state)
{
    (void)state;
    int calls = 0;
    interrupt_watch(count_call, &calls);
    for (int i = 1; i <= 2; i++) {
        assert_false(interrupt_requested());
        raise(SIGINT);
        assert_true(interrupt_requested());
        assert_int_equal(*(volatile int *)&calls, i);
        interrupt_clear();
    }
    interrupt_unwatch();
}

static void a_second_unanswered_interrupt_ends_the_process(void **state)
{
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        int calls = 0;
        interrupt_watch(count_call, &calls);
        raise(SIGINT);
        usleep(300000);
        raise(SIGINT);
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static void off_screen_contexts_are_core_profile_and_can_be_reopened(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        Error error;
        Offscreen *offscreen = offscreen_open(&error);
        assert_non_null(offscreen);
        GLint profile;
        glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
        assert_int_equal(profile, GL_CONTEXT_CORE_PROFILE_BIT);
        assert_true(epoxy_gl_version() >= 33);
        offscreen_close(offscreen);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_interrupt_is_reported_once_the_last_is_cleared),
        cmocka_unit_test(a_second_unanswered_interrupt_ends_the_process),
        cmocka_unit_test(off_screen_contexts_are_core_profile_and_can_be_reopened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
