#include "core/library/categories/CategoryModel.h"

#include "core/catalog/Storage.h"

namespace tinct::categories {
namespace {

constexpr auto modelName = "What was learned of the categories";

} // namespace

Bytes ModelDescription::bytes() const
{
    ByteWriter writer;
    writer.putArray(categories);
    evaluation.write(writer);
    return writer.take();
}

ModelDescription ModelDescription::read(ByteView bytes)
{
    ByteReader reader(bytes, modelName);
    ModelDescription description{reader.getArray<CategoryId>(), Evaluation::read(reader)};
    reader.require(description.evaluation.confusion.size() - description.categories.size() <= 1);
    return description;
}

Model loadModel(Library& library)
{
    const Storage::Connection database = library.storage().read();
    const Transaction reading(*database, Transaction::Read);
    const std::optional<catalog::ModelRecord> record = catalog::categoryModel(*database, vocabulary());
    if (!record) {
        throw Error(QObject::tr("No categories have been learned yet. Learn them first, with `tinct-cli categories "
                                "learn` or in the window."));
    }
    const Bytes bytes = catalog::categoryClassifier(*database);
    ByteReader reader(bytes, modelName);
    Model model{record->id, record->rankedUpTo, ModelDescription::read(record->description).categories,
                Classifier::read(reader)};
    reader.require(std::ssize(model.categories) == model.classifier.categoryCount());
    return model;
}

} // namespace tinct::categories
