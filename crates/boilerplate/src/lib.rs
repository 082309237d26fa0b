//! Compile and run Boilerplate worlds of air pressure and shuttles.
