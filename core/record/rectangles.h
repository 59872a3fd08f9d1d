/* Inside the recorder: pixels that are copied or drawn as they are, not made from primitives. */
#pragma once

#include "record/classic.h"

/* transfer.c. The pixels of an op with an `image`, after glPixelTransfer, in a new image. */
bool transfer_pixels(Recorder *recorder, const Op *op, Image *image, Error *error);
bool transfer_read(Recorder *recorder, PixelKind kind, Rect area, Image *image, Error *error);
bool transfer_count_bytes(Recorder *recorder, size_t bytes, Error *error); /* that the frame will keep */

/* billboards.c: draws whose positions are pixels. The caller may go on to change the copies in their state. */
typedef struct {
    View view;
    Pipeline pipeline;
    Texturing texturing;
    DrawState state;
} BillboardState;
BillboardState *billboard_state(Recorder *recorder, Draw *draw, Texture *picture); /* which may be NULL */
void billboard_pin(const Recorder *recorder, BillboardState *own, float x, float y, float depth);

/* raster.c: makes a billboard start from that pixel, with the raster position's depth, colour and fog. */
void raster_place(Recorder *recorder, Draw *draw, BillboardState *own, float x, float y);

/* rectangles.c: an image, which this takes over, as it is; only the scissor box and the colour mask apply. */
bool rectangles_overwrite(Recorder *recorder, const Op *op, Image image, int x, int y, Error *error);

/* accumulation.c */
void accumulation_clear(Recorder *recorder);
