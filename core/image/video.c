/* Video through an ffmpeg process. It reads frames from a socket, which unlike a pipe can close without raising
 * SIGPIPE, and writes to the draft as its standard output, so it never sees the file's name. */
#include "image/encoder.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Players want 4:2:0, which needs even sides, and guess at the colours unless they are named.
 * Without -xerror, ffmpeg reports a full disk and still exits with 0. */
#define COMMON_OPTIONS                                                                                                 \
    "ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgb0 -video_size %dx%d -framerate %.10g -i pipe:0 "   \
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,fillborders=right=%d:bottom=%d:mode=smear,"                                     \
    "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int -pix_fmt yuv420p "                                \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -fflags +bitexact %s file:/proc/self/fd/1"
#define MP4_OPTIONS "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4"
#define WEBM_OPTIONS "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm"

typedef struct {
    const FileDraft *draft;
    pid_t process; /* 0 when there is none to wait for */
    int frames, messages;
} Video;

/* Returns 0 or an errno. */
static int start_ffmpeg(Video *video, MovieFormat format, int input)
{
    char command[1024], *words[64] = {0}, *rest = command;
    snprintf(command, sizeof command, COMMON_OPTIONS, format.width, format.height, format.frames_per_second,
             format.width % 2, format.height % 2,
             file_has_extension(video->draft->path, ".mp4") ? MP4_OPTIONS : WEBM_OPTIONS);
    for (size_t i = 0; rest; i++)
        words[i] = strsep(&rest, " ");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->draft->stream), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, video->messages, STDERR_FILENO);
    int cause = posix_spawnp(&video->process, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        video->process = 0;
    return cause;
}

/* Whether ffmpeg ended well. */
static bool wait_for_ffmpeg(Video *video)
{
    int status = -1;
    shutdown(video->frames, SHUT_WR);
    if (video->process)
        TEMP_FAILURE_RETRY(waitpid(video->process, &status, 0));
    video->process = 0;
    return status == 0;
}

static bool report_failure(const Video *video, Error *error)
{
    char message[400] = "";
    if (pread(video->messages, message, sizeof message - 1, 0) <= 0)
        return error_set(error, "cannot write '%s': ffmpeg stopped without saying why", video->draft->path);
    return error_set(error, "cannot write '%s': ffmpeg failed: %.*s", video->draft->path, (int)strcspn(message, "\r\n"),
                     message);
}

static bool close_video(void *state, Error *error)
{
    Video *video = state;
    if (!error && video->process)
        kill(video->process, SIGKILL);
    bool finished =
        wait_for_ffmpeg(video) && (!video->draft->target || lseek(fileno(video->draft->stream), 0, SEEK_END) > 0);
    if (error && !finished)
        report_failure(video, error);
    close(video->frames);
    close(video->messages);
    free(video);
    return finished;
}

static void *open_video(FileDraft *draft, MovieFormat format, Error *error)
{
    int ends[2] = {-1, -1};
    Video *video = memory_zeroed(1, sizeof *video);
    *video = (Video){.draft = draft, .messages = memfd_create("ffmpeg messages", MFD_CLOEXEC)};
    bool ready = video->messages >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    int cause = ready ? start_ffmpeg(video, format, ends[1]) : errno;
    video->frames = ends[0];
    close(ends[1]);
    if (cause == 0)
        return video;
    if (cause == ENOENT)
        error_set(error, "cannot write '%s': video needs ffmpeg, which is not on the PATH; install it, or write a .gif",
                  draft->path);
    else
        error_set(error, "cannot write '%s': cannot start ffmpeg: %s", draft->path, strerror(cause));
    close_video(video, NULL);
    return NULL;
}

static bool add_frame(void *state, const Image *picture, Error *error)
{
    Video *video = state;
    for (size_t done = 0, size = image_bytes(picture); done < size;) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(video->frames, picture->pixels + done, size - done, MSG_NOSIGNAL));
        if (sent < 0) {
            wait_for_ffmpeg(video);
            return report_failure(video, error);
        }
        done += (size_t)sent;
    }
    return true;
}

const Encoder VIDEO_ENCODER = {open_video, add_frame, close_video};
