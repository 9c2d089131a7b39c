#include <steps/image.hpp>

#include <stdexcept>

namespace steps {

Image get_channel(const Image& image, std::size_t channel) {
    if (channel >= image.channels) {
        throw std::invalid_argument{"get_channel: the picture has no such channel"};
    }
    Image grey{image.width, image.height, 1, std::vector<std::uint8_t>(image.width * image.height)};
    for (std::size_t i = 0; i < grey.pixels.size(); ++i) {
        grey.pixels[i] = image.pixels[i * image.channels + channel];
    }
    return grey;
}

void set_channel(Image& image, std::size_t channel, const Image& grey) {
    if (channel >= image.channels || grey.pixels.size() != image.width * image.height) {
        throw std::invalid_argument{"set_channel: the channel does not fit the picture"};
    }
    for (std::size_t i = 0; i < grey.pixels.size(); ++i) {
        image.pixels[i * image.channels + channel] = grey.pixels[i];
    }
}

}  // namespace steps
