// The stb audio decoder and font rasterizer (Debian's libstb-dev), as a library.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#include <stb/stb_vorbis.h>
