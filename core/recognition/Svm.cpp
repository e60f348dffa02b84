#include "core/recognition/Svm.h"

#include <libsvm/svm.h>

#include <memory>
#include <mutex>

namespace tinct {

SvmTrainer::SvmTrainer(const Matrix& kernel, std::span<const float> slack)
{
    static std::once_flag silenced;
    std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });

    // LIBSVM's layout for a precomputed kernel: each row starts with its own number, counted from 1.
    const auto count = static_cast<int>(kernel.rows());
    m_nodes.reserve(kernel.size() + count);
    for (int row = 0; row < count; ++row) {
        m_nodes.push_back({0, row + 1.0});
        for (int column = 0; column < count; ++column) {
            m_nodes.push_back({column + 1, kernel(row, column) + (row == column ? slack[row] : 0)});
        }
    }
}

SvmTrainer::~SvmTrainer() = default;

SvmSolution SvmTrainer::train(std::span<const int> targets) const
{
    std::vector<svm_node*> rows;
    std::vector<double> labels;
    for (std::size_t photo = 0; photo < targets.size(); ++photo) {
        if (targets[photo] != 0) {
            rows.push_back(const_cast<svm_node*>(&m_nodes[photo * (targets.size() + 1)])); // LIBSVM only reads them.
            labels.push_back(targets[photo]);
        }
    }
    SvmSolution solution{Eigen::RowVectorXf::Zero(std::ssize(targets))};
    if (std::ranges::count(labels, 1) == 0 || std::ranges::count(labels, -1) == 0) {
        return solution;
    }

    const svm_problem problem{static_cast<int>(rows.size()), labels.data(), rows.data()};
    const svm_parameter parameters{
        .svm_type = C_SVC, .kernel_type = PRECOMPUTED, .cache_size = 100, .eps = 0.01, .C = 1e6};
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameters));
    const int sign = model->label[0];
    for (int vector = 0; vector < model->l; ++vector) {
        const auto photo = static_cast<Eigen::Index>(model->SV[vector][0].value) - 1;
        solution.coefficients[photo] = static_cast<float>(sign * model->sv_coef[0][vector]);
    }
    solution.bias = static_cast<float>(-sign * model->rho[0]);
    return solution;
}

} // namespace tinct
