#ifndef HIPFFT_EXPORT_H
#define HIPFFT_EXPORT_H

/* Empty for clients. The library defines it first, to export the interface. */
#ifndef HIPFFT_EXPORT
#define HIPFFT_EXPORT
#endif

#endif /* HIPFFT_EXPORT_H */
