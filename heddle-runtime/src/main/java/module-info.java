/** Runs PTX kernels on a simulator or on a GPU. */
@SuppressWarnings("module") // the command is compiled later
module dev.heddle.runtime {
  requires com.google.gson;
  requires static org.jspecify;

  exports dev.heddle.run;
  exports dev.heddle.run.scratch to
      dev.heddle.cli;

  uses dev.heddle.run.Backend.Provider;

  provides dev.heddle.run.Backend.Provider with
      dev.heddle.run.devices.Devices;
}
