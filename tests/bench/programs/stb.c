// The stb image codecs (Debian's libstb-dev) writing a picture and reading it back.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stb/stb_sprintf.h>

enum { SIDE = 96 };
static unsigned char picture[SIDE * SIDE * 3], file[1 << 17];
static int size;

static void append(void *unused, void *bytes, int count) {
  memcpy(file + size, bytes, count);
  size += count;
}

static void read_back(const char *format) {
  int width, height, channels;
  unsigned char *pixels = stbi_load_from_memory(file, size, &width, &height, &channels, 3);
  unsigned hash = 0;
  for (int i = 0; i < width * height * 3; i++)
    hash = hash * 31 + pixels[i];
  char line[80];
  stbsp_snprintf(line, sizeof line, "%-4s %'d %08x %.4g", format, size, hash, size / 3.0 / SIDE);
  puts(line);
  stbi_image_free(pixels);
  size = 0;
}

int main(void) {
  for (int i = 0; i < (int)sizeof picture; i++)
    picture[i] = (i % 97) * (i / 300) / 16;
  stbi_write_png_to_func(append, 0, SIDE, SIDE, 3, picture, SIDE * 3), read_back("png");
  stbi_write_jpg_to_func(append, 0, SIDE, SIDE, 3, picture, 80), read_back("jpg");
  stbi_write_tga_to_func(append, 0, SIDE, SIDE, 3, picture), read_back("tga");
  return 0;
}
