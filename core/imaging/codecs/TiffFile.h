#pragma once

#include "core/base/Bytes.h"
#include "core/imaging/Owned.h"

#include <QSize>
#include <tiffio.h>

namespace tinct {

/// One of the pictures in a TIFF file.
struct TiffDirectory {
    toff_t offset = 0;
    QSize size;
    bool isReduced = false; ///< A thumbnail or a preview of another picture in the file.
    std::uint16_t photometric = 0;
    std::uint16_t compression = 0;

    [[nodiscard]] bool isSensorData() const;
};

/// A file in memory, as libtiff wants to read it. Its fields are those of the current directory, at first the first.
class TiffFile {
public:
    /// Like the other functions, throws Error.
    explicit TiffFile(ByteView bytes);
    Q_DISABLE_COPY_MOVE(TiffFile)

    [[nodiscard]] TIFF* handle() const { return m_tiff.get(); }
    [[nodiscard]] ByteView bytes() const { return m_bytes; }

    /// The field's value, else its default, else zero. `T` must be the type that libtiff has for it.
    template <typename T>
    [[nodiscard]] T field(ttag_t tag) const
    {
        T value{};
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

    [[nodiscard]] ByteView blob(ttag_t tag) const;
    [[nodiscard]] QSize size() const;

    /// The first few pages, each followed by the pictures that hang below it. Leaves the first page current.
    [[nodiscard]] std::vector<TiffDirectory> directories();

    void select(const TiffDirectory& directory);

    /// Throws libtiff's last error unless a call succeeded.
    void check(bool succeeded) const;

private:
    static TiffFile& self(thandle_t file) { return *static_cast<TiffFile*>(file); }
    static int keepError(TIFF*, void* file, const char*, const char* format, va_list arguments);
    static tmsize_t read(thandle_t file, void* out, tmsize_t count);
    static toff_t seek(thandle_t file, toff_t offset, int origin);
    static int map(thandle_t file, void** start, toff_t* size);

    [[nodiscard]] TiffDirectory currentDirectory() const;

    ByteView m_bytes;
    std::uint64_t m_position = 0;
    QString m_error;
    Owned<TIFF, TIFFClose> m_tiff;
};

/// As TiffFile::directories(), but empty if libtiff cannot read the file, as with some makers' RAW files.
[[nodiscard]] std::vector<TiffDirectory> directoriesOf(ByteView file);

} // namespace tinct
