/** @file
 *  All of libgiloop. */
#ifndef GILOOP_GILOOP_H
#define GILOOP_GILOOP_H

#include <giloop/annotation.h>
#include <giloop/comparison.h>
#include <giloop/compartments.h>
#include <giloop/context.h>
#include <giloop/domain_training.h>
#include <giloop/domains.h>
#include <giloop/evaluation.h>
#include <giloop/features.h>
#include <giloop/labels.h>
#include <giloop/loop_training.h>
#include <giloop/loops.h>
#include <giloop/matrix.h>
#include <giloop/model.h>
#include <giloop/options.h>
#include <giloop/pileup.h>
#include <giloop/plot.h>
#include <giloop/quality.h>
#include <giloop/quantify.h>
#include <giloop/report.h>
#include <giloop/simulate.h>
#include <giloop/table.h>
#include <giloop/tracks.h>
#include <giloop/windows.h>

#endif
