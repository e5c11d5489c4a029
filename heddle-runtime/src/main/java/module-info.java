/** Runs PTX kernels on a simulator or on a GPU. */
module dev.heddle.runtime {
  requires com.google.gson;
  requires static org.jspecify;

  exports dev.heddle.run;

  uses dev.heddle.run.Backend.Provider;

  provides dev.heddle.run.Backend.Provider with
      dev.heddle.run.devices.Devices;
}
