#include "core/library/workers/WorkerProtocol.h"

namespace tinct::worker {
namespace {

void putInfo(ByteWriter& writer, const PhotoInfo& info)
{
    writer.put(info.size);
    writer.putText(info.format);
    writer.putText(info.captured.toString(Qt::ISODateWithMs));
    writer.putText(info.camera);
    writer.putText(info.warning);
    writer.put(info.isCaptureTime);
}

PhotoInfo getInfo(ByteReader& reader)
{
    return {.size = reader.get<QSize>(),
            .format = reader.getText(),
            .captured = QDateTime::fromString(reader.getText(), Qt::ISODateWithMs),
            .camera = reader.getText(),
            .warning = reader.getText(),
            .isCaptureTime = reader.get<std::uint8_t>() != 0};
}

} // namespace

void put(ByteWriter& writer, const Extraction& extraction)
{
    const catalog::ContentRecord& record = extraction.record;
    writer.put(record.model);
    writer.put(record.featureModel);
    putInfo(writer, record.info);
    writer.put(record.colorRank);
    writer.putArray(record.colors);
    writer.putArray(record.features);
    writer.putArray(extraction.thumbnail);
}

Extraction getExtraction(ByteReader& reader)
{
    return {{reader.get<std::uint64_t>(), reader.get<std::uint64_t>(), getInfo(reader), reader.get<int>(),
             reader.getArray<std::uint8_t>(), reader.getArray<std::uint8_t>()},
            reader.getArray<std::uint8_t>()};
}

void put(ByteWriter& writer, const Picture& picture)
{
    putInfo(writer, picture.info);
    writer.put(picture.pixels.size());
    writer.put(picture.pixels.hasAlphaChannel());
    writer.put<std::int64_t>(picture.pixels.bytesPerLine());
    writer.putArray(ByteView(picture.pixels.constBits(), picture.pixels.sizeInBytes()));
}

Picture getPicture(ByteReader& reader)
{
    PhotoInfo info = getInfo(reader);
    const auto size = reader.get<QSize>();
    const auto format = reader.get<std::uint8_t>() != 0 ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888;
    const auto stride = reader.get<std::int64_t>();
    const ByteView bytes = reader.viewArray<std::uint8_t>();
    reader.require(!size.isEmpty() && stride / 4 >= size.width() && std::ssize(bytes) / size.height() >= stride);
    return {QImage(bytes.data(), size.width(), size.height(), stride, format).copy(), std::move(info)};
}

} // namespace tinct::worker
