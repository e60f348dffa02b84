// A window that stands in for a file manager: dragging from it carries the file that it was started with.

#include <QApplication>
#include <QDrag>
#include <QMimeData>
#include <QUrl>
#include <QWidget>

namespace {

class DragSource : public QWidget {
protected:
    void mouseMoveEvent(QMouseEvent*) override
    {
        auto* carried = new QMimeData;
        carried->setUrls({QUrl::fromLocalFile(QApplication::arguments().at(1))});
        auto* drag = new QDrag(this);
        drag->setMimeData(carried);
        drag->exec(Qt::CopyAction | Qt::MoveAction, Qt::MoveAction);
    }
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    DragSource source;
    source.setWindowTitle("Drag source");
    source.setGeometry(1400, 100, 150, 150);
    source.show();
    return QApplication::exec();
}
