// Where Heddle is, as seen from one of its libraries.
#pragma once

// The path of a file in the checkout or the archive that this library belongs to, or NULL if there
// is no such file. The caller frees it. An absolute name is taken as it is.
char *heddle_file(const char *name);
