-- Has those photos read again whose date, colors or orientation may now come out differently. They stay searchable
-- meanwhile. A photo with a capture time is left alone unless it is a PNG, a TIFF or a DNG.
UPDATE content SET model = 0
WHERE format IN ('PNG', 'TIFF') -- Color codes, 8-bit color maps, BigTIFF's dates, and DNG files taken for TIFF.
   -- There are more sources of dates, and a time of exactly midnight may have been only a day.
   OR (format NOT IN ('GIF', 'BMP', 'PPM') AND (captured IS NULL OR captured % 86400000 = 0))
   -- Previews that were upright, and were turned again.
   OR (format = 'RAW' AND id IN (SELECT content_id FROM file WHERE folded_name LIKE '%.dng'));
