// A real device that is made smaller, poorer or faulty.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "probe/device/accelerator.hpp"

namespace tutti::runtime::devices {

struct Alterations {
    std::size_t largest_buffer_bytes = std::size_t{1} << 20U;
    std::size_t largest_group = 64;
    bool lacks_features = false;  ///< double precision, images and local memory
    bool drops_launches = false;
    bool drops_a_round = false;
    bool spoils_downloads = false;  ///< in their last byte
};

/// Unlike many a driver, it refuses whatever exceeds its limits.
class AlteredDevice final : public Accelerator {
public:
    AlteredDevice(std::unique_ptr<Accelerator> real, const Alterations& alterations)
        : real_(std::move(real)), alterations_(alterations), traits_(real_->traits()) {
        traits_.largest_buffer_bytes = alterations.largest_buffer_bytes;
        traits_.compute_units = std::min<std::size_t>(traits_.compute_units, 3);
        if (alterations.lacks_features) {
            traits_.has_double = traits_.has_images = traits_.has_local_memory = false;
        }
    }

    const Traits& traits() const override { return traits_; }

    Kernel kernel(const std::string& module, const std::string& name) override {
        Kernel kernel = real_->kernel(module, name);
        kernel.largest_group = std::min(kernel.largest_group, alterations_.largest_group);
        return kernel;
    }

    Memory buffer(std::size_t bytes) override {
        return real_->buffer(within(bytes, traits_.largest_buffer_bytes));
    }
    std::shared_ptr<void> pinned(std::size_t bytes) override {
        return real_->pinned(within(bytes, traits_.largest_buffer_bytes));
    }
    Memory square_image(std::span<const Word> texels, std::size_t side) override {
        return real_->square_image(texels, side);
    }

    void launch(const Kernel& kernel, Grid grid, const Arguments& arguments) override {
        within(grid.group_size, kernel.largest_group);
        Arguments given = arguments;
        if (alterations_.drops_a_round && !given.empty()) {
            --std::get<Word>(given.back());
        }
        if (!alterations_.drops_launches) {
            real_->launch(kernel, grid, given);
        }
    }

    void download(void* to, const Memory& from, std::size_t offset_bytes, std::size_t bytes) override {
        real_->download(to, from, offset_bytes, bytes);
        if (alterations_.spoils_downloads) {
            static_cast<unsigned char*>(to)[bytes - 1] ^= 1U;
        }
    }

    void clear(const Memory& buffer, std::size_t bytes) override { real_->clear(buffer, bytes); }
    void copy(const Memory& to, const Memory& from, std::size_t bytes) override {
        real_->copy(to, from, bytes);
    }
    void upload(const Memory& to, const void* from, std::size_t bytes) override {
        real_->upload(to, from, bytes);
    }
    void finish() override { real_->finish(); }

private:
    static std::size_t within(std::size_t amount, std::size_t limit) {
        if (amount > limit) {
            throw std::logic_error(std::to_string(amount) + " exceeds the device's limit");
        }
        return amount;
    }

    std::unique_ptr<Accelerator> real_;
    Alterations alterations_;
    Traits traits_;
};

}  // namespace tutti::runtime::devices
