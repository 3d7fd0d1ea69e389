void weigh_cpu(peppher::Matrix<float>& table, peppher::Vector<float>& weights, peppher::Vector<float>& sums,
               peppher::VariablePtr<float>& total) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        float sum = 0;
        for (std::size_t column = 0; column < weights.size(); ++column) {
            sum += table(row, column) * weights[column];
        }
        sums[row] = sum;
        total += sum;
    }
}
