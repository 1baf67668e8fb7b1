// Made by lib/bindings/generate from the C headers. Do not edit.
#pragma once

#include <giloop/giloop.h>

#include <memory>

namespace giloop
{

template <auto Free> struct Deleter {
    template <class T> static void operator()(T *handle) noexcept
    {
        Free(handle);
    }
};

using Browser = std::unique_ptr<giloop_browser, Deleter<giloop_browser_free>>;
using Crops = std::unique_ptr<giloop_crops, Deleter<giloop_crops_free>>;
using Domains = std::unique_ptr<giloop_domains, Deleter<giloop_domains_free>>;
using Features = std::unique_ptr<giloop_features, Deleter<giloop_features_free>>;
using Figures = std::unique_ptr<giloop_figures, Deleter<giloop_figures_free>>;
using Genes = std::unique_ptr<giloop_genes, Deleter<giloop_genes_free>>;
using Labels = std::unique_ptr<giloop_labels, Deleter<giloop_labels_free>>;
using Loops = std::unique_ptr<giloop_loops, Deleter<giloop_loops_free>>;
using Matrix = std::unique_ptr<giloop_matrix, Deleter<giloop_matrix_free>>;
using Model = std::unique_ptr<giloop_model, Deleter<giloop_model_free>>;
using Options = std::unique_ptr<giloop_options, Deleter<giloop_options_free>>;
using Patches = std::unique_ptr<giloop_patches, Deleter<giloop_patches_free>>;
using Picture = std::unique_ptr<giloop_picture, Deleter<giloop_picture_free>>;
using Pileup = std::unique_ptr<giloop_pileup, Deleter<giloop_pileup_free>>;
using Pixels = std::unique_ptr<giloop_pixels, Deleter<giloop_pixels_free>>;
using Prediction = std::unique_ptr<giloop_prediction, Deleter<giloop_prediction_free>>;
using Preparation = std::unique_ptr<giloop_preparation, Deleter<giloop_preparation_free>>;
using Signal = std::unique_ptr<giloop_signal, Deleter<giloop_signal_free>>;
using States = std::unique_ptr<giloop_states, Deleter<giloop_states_free>>;
using Table = std::unique_ptr<giloop_table, Deleter<giloop_table_free>>;
using Window = std::unique_ptr<giloop_window, Deleter<giloop_window_free>>;

} // namespace giloop
