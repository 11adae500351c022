/* A worker's answer, as it goes down its pipe to the server: the status on a line, a line for each
 * header, an empty line, and the body. */
#ifndef LUDEX_WEB_REPLY_H
#define LUDEX_WEB_REPLY_H

#include "ludex/web/address.h"
#include "ludex/write/output.h"

typedef enum {
    HTTP_OK = 200,
    HTTP_SEE_OTHER = 303,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_TOO_LONG = 414,
    HTTP_FAULT = 500,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

#define HTML_TYPE "text/html; charset=utf-8"
#define CSS_TYPE "text/css; charset=utf-8"
#define SVG_TYPE "image/svg+xml"

typedef struct {
    Output body;
    Output *pipe;
    Buffer head; /* empty until the reply is started */
    bool sent;   /* some of it has gone, so it is too late to start again */
} Reply;

/* Takes over the descriptor, also when it fails. Close the reply's body in any case. */
bool reply_open(Reply *reply, Context *context, int descriptor, Error *error);

/* It drops whatever was started before. */
void reply_start(Reply *reply, HttpStatus status, const char *type);

/* It does nothing, and returns false, if the address is too long for a header. */
bool reply_redirect(Reply *reply, const Address *address);

/* Has the browser save the body under a name, which may be any text. */
void reply_as_file(Reply *reply, const char *name, const char *extension);

#endif
