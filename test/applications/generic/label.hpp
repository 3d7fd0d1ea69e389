template <typename T>
void label_cpu(peppher::Vector<T>& lengths) {
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        lengths[i] = lengths.size();
    }
}
