#include "server/links/QrCode.h"

#include "server/domain/Destination.h"

#include <png.h>
#include <qrencode.h>

#include <span>

namespace waypost {
namespace {

constexpr int margin = 4;

int widthOf(const QRcode& code) {
    return code.width + (2 * margin);
}

// Counted from the margin's corner.
bool isDark(const QRcode& code, int x, int y) {
    if (std::min(x, y) < margin || std::max(x, y) >= margin + code.width) return false;
    const std::span modules(code.data, static_cast<std::size_t>(code.width) * code.width);
    return (modules[((y - margin) * code.width) + x - margin] & 1) != 0;
}

QByteArray svgOf(const QRcode& code, int size) {
    QString path;
    for (int y = 0; y < widthOf(code); ++y)
        for (int x = 0; x < widthOf(code); ++x)
            if (isDark(code, x, y)) path += QString::asprintf("M%d %dh1v1h-1z", x, y);
    return QString(
               R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1" height="%1" viewBox="0 0 %2 %2" )"
               R"(shape-rendering="crispEdges"><rect width="%2" height="%2" fill="#fff"/><path d="%3"/></svg>)"
               "\n")
        .arg(QString::number(size), QString::number(widthOf(code)), path)
        .toLatin1();
}

QByteArray pngOf(const QRcode& code, int size) {
    const int scale = (size + widthOf(code) - 1) / widthOf(code);
    const auto width = static_cast<png_uint_32>(scale * widthOf(code));
    QByteArray pixels;
    for (int y = 0; y < widthOf(code); ++y) {
        QByteArray line;
        for (int x = 0; x < widthOf(code); ++x) line.append(scale, isDark(code, x, y) ? '\1' : '\0');
        pixels += line.repeated(scale);
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = width,
                    .format = PNG_FORMAT_FLAG_COLORMAP,
                    .colormap_entries = 2};
    constexpr std::array<png_byte, 2> whiteAndBlack{255, 0};
    png_alloc_size_t length = pixels.size() + 4096;
    QByteArray file(static_cast<qsizetype>(length), Qt::Uninitialized);
    if (png_image_write_to_memory(&image, file.data(), &length, 0, pixels.constData(), 0,
                                  whiteAndBlack.data()) == 0)
        qBadAlloc();
    return file.left(static_cast<qsizetype>(length));
}

} // namespace

Result<QByteArray> qrCodeOf(const QString& shortUrl, api::QrFormat format, int size) {
    // Scanners guess at the encoding of anything but ASCII.
    const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
        QRcode_encodeString8bit(encodeUrlText(shortUrl).constData(), 0, QR_ECLEVEL_M), QRcode_free);
    if (!code)
        return fail(ErrorKind::Unprocessable, "qr_too_long", "The short URL is too long for a QR code.");
    return format == api::QrFormat::Svg ? svgOf(*code, size) : pngOf(*code, size);
}

} // namespace waypost
