/** @file
 * The release of hipFFT whose interface wavefft offers. This is not wavefft's own version.
 */
#ifndef HIPFFT_VERSION_H
#define HIPFFT_VERSION_H

#define hipfftVersionMajor 1
#define hipfftVersionMinor 0
#define hipfftVersionPatch 18
#define hipfftVersionTweak 0

#endif /* HIPFFT_VERSION_H */
